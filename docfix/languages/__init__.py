"""Language readers: from a file's text to its outline and its syntax tree."""
