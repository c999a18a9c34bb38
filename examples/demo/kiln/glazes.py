def mix_glaze(recipe):
    """Weigh out a glaze."""
