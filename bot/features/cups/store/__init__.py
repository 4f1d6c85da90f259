"""Queries on cups and the champion's role."""
