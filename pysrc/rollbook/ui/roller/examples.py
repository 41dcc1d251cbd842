"""The cheat sheet: (topic, ((text, what it does), …))."""

EXAMPLES = (
    (
        "Dice",
        (
            ("3d6+2", "Three dice, plus 2"),
            ("d%", "Percentile dice, 1 to 100"),
            ("4dF", "Fate dice"),
            ("d{1,1,2}", "A die with its own faces"),
            ("(1d4)d6", "Roll for the number of dice"),
        ),
    ),
    (
        "Keep and drop",
        (
            ("2d20kh", "Keep the highest"),
            ("2d20kl", "Keep the lowest"),
            ("4d6dl1", "Drop the lowest one"),
            ("{1d8!!,1d6!!}kh1", "The better of two rolls"),
        ),
    ),
    (
        "Explode and reroll",
        (
            ("2d6!", "Another die on each 6"),
            ("5d10!!kh3", "Explosions add to their own die"),
            ("1d10!>=9", "Explode on 9 or 10"),
            ("2d6ro<=2", "Reroll 1s and 2s, once"),
            ("4d6r1", "Reroll 1s until clear"),
            ("3d6min2", "No die counts less than 2"),
        ),
    ),
    (
        "Count and test",
        (
            ("5d10>=8", "Count the dice showing 8 or more"),
            ("5d10>=7f1ds10", "1s take one away, 10s count double"),
            ("1d20+5>=15", "Success or failure, with its margin"),
            ("(3d6)<=12", "Roll under: brackets test the total"),
            ("1d20cs>=19", "Mark criticals"),
        ),
    ),
    (
        "Arithmetic and more",
        (
            ("4d6*20", "Multiply; a divided total rounds down"),
            ("max(1,1d4-2)", "Also min, floor, ceil, round, abs"),
            ("1d8[slash]+2d6[fire] # sword", "Labels and a comment"),
            ("6x 4d6kh3", "Six separate totals"),
            ("1d20+4; 1d8+2", "Two rolls at once"),
        ),
    ),
)
