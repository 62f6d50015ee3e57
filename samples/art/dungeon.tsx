<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="32" tileheight="32" tilecount="7" columns="7">
 <properties>
  <property name="game" value="dungeon"/>
 </properties>
 <image source="dungeon-tiles.png" width="224" height="32"/>
</tileset>
