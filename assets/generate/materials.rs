//! The car's metallic-roughness materials.

#[derive(Debug, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// sRGB, as `0xRRGGBB`.
    pub color: u32,
    /// sRGB, as `0xRRGGBB`.
    pub emission: u32,
    pub roughness: f64,
    pub metallic: f64,
}

impl Material {
    pub const fn new(name: &'static str, color: u32, roughness: f64) -> Self {
        Self { name, color, emission: 0, roughness, metallic: 0.0 }
    }

    const fn with_metallic(self, metallic: f64) -> Self {
        Self { metallic, ..self }
    }

    const fn with_emission(self, emission: u32) -> Self {
        Self { emission, ..self }
    }
}

pub const PAINT: &Material = &Material::new("paint", 0xc8_23_1c, 0.25);
pub const GLASS: &Material = &Material::new("glass", 0x2b_3a_4a, 0.08);
pub const TRIM: &Material = &Material::new("trim", 0x1b_1c_20, 0.55);
pub const CARBON: &Material = &Material::new("carbon", 0x33_35_3a, 0.45);
pub const UNDERSIDE: &Material = &Material::new("underside", 0x26_27_2a, 0.9);
pub const LINING: &Material = &Material::new("lining", 0x8e_8c_88, 0.8);
pub const CHROME: &Material = &Material::new("chrome", 0xe2_e5_e9, 0.18).with_metallic(1.0);
pub const LICENSE_PLATE: &Material = &Material::new("plate", 0xe8_e6_dc, 0.5);

pub const LENS: &Material = &Material::new("lens", 0x20_26_2e, 0.1);
pub const HEADLIGHT: &Material = &Material::new("headlight", 0xc4_cc_d6, 0.15).with_emission(0x9c_a4_ac);
pub const TAIL_LIGHT: &Material = &Material::new("tail_light", 0xb0_18_14, 0.15).with_emission(0xc8_28_18);
pub const INDICATOR: &Material = &Material::new("indicator", 0xe0_8c_1e, 0.15).with_emission(0x70_40_08);

pub const TIRE: &Material = &Material::new("tyre", 0x2a_2a_2d, 0.8);
pub const ALLOY: &Material = &Material::new("alloy", 0xdc_df_e4, 0.35).with_metallic(0.3);
pub const STEEL: &Material = &Material::new("steel", 0x6c_70_76, 0.45).with_metallic(0.6);
pub const GOLD: &Material = &Material::new("gold", 0xe6_ae_28, 0.35);

pub const LEATHER: &Material = &Material::new("leather", 0xc0_86_4e, 0.6);
pub const SUEDE: &Material = &Material::new("suede", 0x8a_58_33, 0.9);
pub const CARPET: &Material = &Material::new("carpet", 0x5c_58_55, 0.95);
pub const FASCIA: &Material = &Material::new("fascia", 0x48_4a_51, 0.7);
pub const SCREEN: &Material = &Material::new("screen", 0x1c_38_50, 0.15).with_emission(0x28_68_90);

pub const CASTING: &Material = &Material::new("casting", 0xa4_a8_ae, 0.55).with_metallic(0.4);
pub const ENAMEL: &Material = &Material::new("enamel", 0x1f_78_86, 0.35);
