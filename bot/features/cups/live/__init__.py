"""A cup's task, and the deadlines' actions that need Discord."""
