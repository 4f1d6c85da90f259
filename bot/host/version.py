"""The release. It is not read from the package's metadata, because a Procfile host runs Karas without installing it."""

VERSION = "1.3.0"
