"""Installing the plugin, and saying what is wrong with a set-up."""
