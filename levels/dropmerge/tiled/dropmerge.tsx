<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="dropmerge" tilewidth="48" tileheight="48" margin="10" spacing="20" tilecount="20" columns="10">
 <image source="dropmerge.png" width="680" height="136" />
 <tile id="0" type="tile:2" />
 <tile id="1" type="tile:4" />
 <tile id="2" type="tile:8" />
 <tile id="3" type="tile:16" />
 <tile id="4" type="tile:32" />
 <tile id="5" type="tile:64" />
 <tile id="6" type="tile:128" />
 <tile id="7" type="tile:256" />
 <tile id="8" type="tile:512" />
 <tile id="9" type="tile:1024" />
 <tile id="10" type="tile:2048" />
 <tile id="11" type="tile:4096" />
</tileset>
