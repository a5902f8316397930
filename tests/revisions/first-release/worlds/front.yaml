door: front
