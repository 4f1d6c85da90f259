"""What members see, as pure functions of the state. Nothing here sends or reacts."""
