"""The life of the process: its start and stop, its connection to Discord, its log and its health."""
