"""A PIRCAN/0.1 network on loopback, to run the vectors against. Start it with `launcher`."""
