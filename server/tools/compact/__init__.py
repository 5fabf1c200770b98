"""The compact forms of long results, by subject. Each keeps the names that the full result has."""
