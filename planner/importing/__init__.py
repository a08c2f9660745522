"""Files to clean rows. `read` is the way in; `systems` has a layout for each shop system."""
