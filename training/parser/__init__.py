"""Train the joint tagger, parser and name finder, and export it as int8 ONNX."""
