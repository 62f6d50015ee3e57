<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="runner" tilewidth="16" tileheight="16" tilecount="10" columns="10">
 <properties>
  <property name="game" value="runner"/>
 </properties>
 <image source="runner-tiles.png" width="160" height="16"/>
</tileset>
