"""La Petite Sirène's pages of the printed kit."""
