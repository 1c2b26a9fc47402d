rastrum_toolkit_part(scene)
