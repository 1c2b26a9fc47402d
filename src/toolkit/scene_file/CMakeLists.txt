rastrum_toolkit_part(scene_file yaml-cpp rastrum_model)
