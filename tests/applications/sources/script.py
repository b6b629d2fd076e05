import collections
import json
import re

from java.util import TreeMap

words = collections.Counter(re.findall(r"\w+", "the cat and the dog and the bird"))
print(json.dumps(words, sort_keys=True))
print(TreeMap(dict(words)))
print(sum(n ** 20 for n in range(1000)))
