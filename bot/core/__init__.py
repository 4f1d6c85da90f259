"""The values that every part uses: members, places, and stored states with their changes."""
