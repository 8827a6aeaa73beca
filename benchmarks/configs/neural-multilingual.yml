# For accuracy.py --config.
pipeline:
- name: JointNetwork
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
