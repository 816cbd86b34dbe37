"""What an offline page holds."""

import base64
import gzip
import re


def parcels(file):
    found = re.findall(rb'<script type="text/plain" id="([\w-]+)">([^<]*)', file)
    return [(name.decode(), gzip.decompress(base64.b64decode(content))) for name, content in found]
