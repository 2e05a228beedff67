"""The judges that ask a model over HTTP: `luna` and `chat`."""
