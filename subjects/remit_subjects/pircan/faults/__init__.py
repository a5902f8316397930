"""Networks, agents and verifiers with one deliberate fault each. `table` lists them."""
