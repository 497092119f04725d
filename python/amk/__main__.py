from amk._programs import amk

amk()
