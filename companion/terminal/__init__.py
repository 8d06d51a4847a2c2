"""The simulator in a terminal. Nothing else imports blessed."""
