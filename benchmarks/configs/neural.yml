# For accuracy.py --config.
pipeline:
- name: JointNetwork
