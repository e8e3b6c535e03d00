# The files of ICU that our calls reach. If the linker misses a symbol of ICU's, add the file that has it.
set(icu_common appendable bmpset bytesinkutil bytestream bytestrie bytestriebuilder characterproperties
  charstr cmemory cstring edits emojiprops errorcode loadednormalizer2impl localebuilder locavailable locbased
  locdspnm locid loclikely locmap locresdata messagepattern normalizer2 normalizer2impl parsepos patternprops
  propname putil resbund resource ruleiter sharedobject simpleformatter static_unicode_sets stringpiece
  stringtriebuilder uarrsort ubidi_props ucase uchar ucharstrie ucharstriebuilder ucharstrieiterator ucln_cmn
  ucmndata ucnv ucnv2022 ucnv_bld ucnv_cb ucnv_cnv ucnv_ct ucnv_err ucnv_ext ucnv_io ucnv_lmb ucnv_u16
  ucnv_u32 ucnv_u7 ucnv_u8 ucnvbocu ucnvhz ucnvisci ucnvlat1 ucnvmbcs ucnvscsu ucptrie ucurr udata udatamem
  udataswp uenum uhash uinvchar ulist uloc uloc_keytype uloc_tag umapfile umath umutablecptrie umutex unames
  unifiedcache unifilt unifunct uniset uniset_closure uniset_props unisetspan unistr unistr_case
  unistr_case_locale unistr_cnv unistr_props uobject uprops uresbund uresdata uscript_props usetiter ustack
  ustr_cnv ustrcase ustrcase_locale ustrenum ustrfmt ustring ustrtrns utext utf_impl util utrace utrie2
  utrie_swap utypes uvector uvectr32 uvectr64 wintz)
set(icu_i18n astro basictz buddhcal calendar cecal chnsecal choicfmt coptccal curramt currpinf currunit
  dangical datefmt dayperiodrules dcfmtsym decContext decNumber decimfmt displayoptions
  double-conversion-bignum double-conversion-bignum-dtoa double-conversion-cached-powers
  double-conversion-double-to-string double-conversion-fast-dtoa double-conversion-string-to-double
  double-conversion-strtod dtfmtsym dtptngen dtrule erarules ethpccal fmtable format formatted_string_builder
  formattedval_sbimpl formattedvalue fphdlimp fpositer gregocal gregoimp hebrwcal indiancal islamcal japancal
  listformatter measunit measunit_extra measure msgfmt nfrs nfrule nfsubs number_affixutils number_asformat
  number_compact number_currencysymbols number_decimalquantity number_decimfmtprops number_fluent
  number_formatimpl number_grouping number_integerwidth number_longnames number_mapper number_modifiers
  number_multiplier number_notation number_output number_padding number_patternmodifier number_patternstring
  number_rounding number_scientific number_skeletons number_symbolswrapper number_usageprefs number_utils
  numfmt numparse_affixes numparse_compositions numparse_currency numparse_decimal numparse_impl
  numparse_parsednumber numparse_scientific numparse_symbols numparse_validators numsys olsontz persncal
  pluralranges plurfmt plurrule rbnf rbtz regexcmp regeximp regexst regextxt region reldtfmt rematch repattrn
  selfmt simpletz smpdtfmt smpdtfst standardplural string_segment taiwncal timezone tzfmt tzgnames tznames
  tznames_impl tzrule tztrans ucal ucln_in umsg units_complexconverter units_converter units_data units_router
  utmscale vtzone windtfmt winnmfmt wintzimpl zonemeta)
