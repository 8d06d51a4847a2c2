"""The players, stand-ins and drivers that the tests and the tools share. It imports no test."""
