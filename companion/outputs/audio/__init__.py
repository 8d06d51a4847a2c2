"""Sound: tunes and speech, mixed into one stream for the speaker, and tunes on the piezo."""
