"""What researchers take away: scored tables, explanations, arcs and comparisons."""
