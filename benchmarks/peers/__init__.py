"""Other rules engines, each driven by the quickest calls that it offers Python."""
