def with_repair_vocabulary(project, settings):
    return project
