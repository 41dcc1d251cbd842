"""`rollbook serve`: the site, on this computer or for the whole table."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from ipaddress import IPv4Address

from rollbook.cli.common import DEFAULT_PORT

HELP = "Build the site and serve it."


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=_port, default=DEFAULT_PORT, help=f"default: {DEFAULT_PORT}"
    )
    parser.add_argument("--lan", action="store_true", help="let devices on this network in")


def _own_hosts() -> list[str]:
    import ifaddr

    return [ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]


def invite(own_hosts: list[str], port: int) -> None:
    """Prints this computer's addresses, the likeliest for a home network first and as a QR code."""
    import segno

    parsed = map(IPv4Address, own_hosts)
    hosts = [str(host) for host in parsed if not (host.is_loopback or host.is_link_local)]
    if not hosts:
        print("This computer is on no network, so tablets cannot reach it.")
        return
    hosts.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))
    address, *others = (f"http://{host}:{port}/" for host in hosts)
    print(f"\nOn a tablet or phone on this network, open {address} or scan:\n")
    segno.make_qr(address).terminal(compact=True, border=2)
    if others:
        print(f"\nIf that does not answer, try {' or '.join(others)}")
    print("\nOver plain http a device cannot keep Rollbook offline, so leave this running.")


def run(arguments: Namespace) -> None:
    from rollbook.site.builder import build_site
    from rollbook.site.server import Server

    # The port is taken first, so that one in use is reported before the wait for a build.
    server = Server({}, arguments.port, lan=arguments.lan)
    try:
        server.files = build_site()
        print(f"Rollbook is at {server.address}")
        if arguments.lan:
            invite(_own_hosts(), server.server_port)
        print("Press Ctrl+C to stop.", flush=True)
        server.serve_forever()
    except KeyboardInterrupt:
        print()
    finally:
        server.server_close()
