"""Words, numbers and names in any script. Nothing here knows Markdown or touches a file."""
