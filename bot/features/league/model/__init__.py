"""The league's state and rules, as pure functions."""
