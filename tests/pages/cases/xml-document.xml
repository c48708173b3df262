<?xml version="1.0"?>
<stock>
  <bird name="heron"><count>41</count></bird>
</stock>
