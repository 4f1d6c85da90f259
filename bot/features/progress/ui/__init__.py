"""The profile, its picture, and the words for feats."""
