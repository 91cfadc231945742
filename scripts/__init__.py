"""The steps of project.yml that are not `emolex` commands. Run each as `python -m scripts.NAME`."""
