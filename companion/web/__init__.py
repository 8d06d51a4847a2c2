"""The pages for phones. They know no game, and are imported only if the box serves them."""
