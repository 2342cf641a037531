<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE a>
<!-- note -->
<a id="1" xmlns:n='u'><n:b>x &amp; &#65;</n:b><c/><![CDATA[<raw>]]></a>
