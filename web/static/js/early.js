// Runs before anything is drawn, in syntax that any browser reads: sets the theme, and holds on to
// what is tapped or typed until the modules have arrived.
(function () {
  var html = document.documentElement;
  html.setAttribute("data-scripted", "");
  try {
    var theme = localStorage.getItem("rollbook-theme");
    if (theme) html.setAttribute("data-theme", theme);
  } catch (error) {
    // With storage switched off, the theme follows the device.
  }

  var early = (window.rollbookEarly = { events: [] });
  ["click", "change", "input", "submit"].forEach(function (type) {
    document.addEventListener(type, function (event) {
      if (!early.events) return;
      if (type === "submit") event.preventDefault();
      early.events.push(event);
    });
  });

  // These two must work even when no module does.
  document.addEventListener("click", function (event) {
    var asked = event.target.getAttribute && event.target.getAttribute("data-app");
    if (asked === "read") html.setAttribute("data-reading", "");
    if (asked === "reload") location.reload();
  });

  // Modules have run by now, unless this browser could not read them or they never came.
  addEventListener("load", function () {
    if (early.events) html.setAttribute("data-failed", window.structuredClone ? "broken" : "old");
  });
})();
