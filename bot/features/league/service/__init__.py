"""The league's use cases."""
