"""What is a member's own in every place: their accuracy, their feats, and the profile that shows them."""
