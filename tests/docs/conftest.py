import sys
from pathlib import Path

# The importlib mode leaves a test's folder off the path.
sys.path.insert(0, str(Path(__file__).parent))
