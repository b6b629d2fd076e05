<!-- Turns any document into an indented outline, as XSL-FO. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:fo="http://www.w3.org/1999/XSL/Format">
  <xsl:template match="/">
    <fo:root>
      <fo:layout-master-set>
        <fo:simple-page-master master-name="page" margin="2cm"><fo:region-body/></fo:simple-page-master>
      </fo:layout-master-set>
      <fo:page-sequence master-reference="page">
        <fo:flow flow-name="xsl-region-body"><xsl:apply-templates select="*"/></fo:flow>
      </fo:page-sequence>
    </fo:root>
  </xsl:template>
  <xsl:template match="*">
    <fo:block start-indent="{count(ancestor::*)}em">
      <xsl:number level="multiple" count="*" format="1.1 "/>
      <xsl:value-of select="concat(name(), ' ', normalize-space(text()))"/>
    </fo:block>
    <xsl:apply-templates select="*"><xsl:sort select="name()"/></xsl:apply-templates>
  </xsl:template>
</xsl:stylesheet>
