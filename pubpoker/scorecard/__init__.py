"""Result files scored as one season, with no database: what `pubpoker score` works out."""
