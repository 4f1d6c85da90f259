"""The options that `/war cup` and `/war-admin cup-night` share."""

CUP_LABELS = {"party": "Party: pure luck, up to 100 people", "tactics": "Tactics: choose your cards, up to 25 people"}
