<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="units" tilewidth="16" tileheight="16" tilecount="10" columns="10">
 <tileoffset x="6" y="-8"/>
 <image source="../art/units.png" width="160" height="16"/>
 <tile id="0" type="knight"/>
 <tile id="2" type="archer"/>
 <tile id="4" type="goblin"/>
 <tile id="6" type="slinger"/>
 <tile id="8" type="ogre"/>
</tileset>
