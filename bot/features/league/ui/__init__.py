"""The league's frames and its picture."""
