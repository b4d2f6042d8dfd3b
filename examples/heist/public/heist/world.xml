<?xml version="1.0" encoding="UTF-8"?>
<world version="1">
  <level name="sky" src="sky.xml"/>
  <level name="yard" src="yard.xml" loadWithin="42" unloadBeyond="47"/>
  <level name="hall" src="hall.xml" position="0 0 -26" loadWithin="34" unloadBeyond="39"/>
  <level name="vault" src="vault.xml" position="0 0 -53" loadWithin="28" unloadBeyond="33"/>
</world>
