"""Accuracy over recent matches, the feats, and what to earn next. Pure."""
