"""The rules of the network, the same on every transport."""
