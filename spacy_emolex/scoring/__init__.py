"""From pieces of text to matches, their context, the weighted mean and the label."""
