<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="30" columns="10">
 <image source="../art/sheet.png" width="160" height="48"/>
 <tile id="1" type="earth"/>
 <tile id="2" type="grass"/>
 <tile id="3" type="uphill"/>
 <tile id="4" type="downhill"/>
 <tile id="5" type="plank"/>
 <tile id="6" type="lift"/>
 <tile id="7" type="ladder"/>
 <tile id="8" type="crate"/>
 <tile id="9" type="spikes"/>
 <tile id="10" type="flag"/>
 <tile id="12" type="coin"/>
 <tile id="16" type="slime"/>
 <tile id="18" type="hero"/>
</tileset>
