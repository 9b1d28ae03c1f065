// Made by scripts/double_tables.py. Each polynomial meets its function at Chebyshev's nodes, and
// has its highest term first. Where a formula has r, x is r^2.

// A head has 40 bits of fraction, so that its multiples are exact. The tail is what it lacks.
const double ln_2_head = 0.6931471805601177lf;
const double ln_2_tail = -1.7239444525614835e-13lf;
const double log10_2_head = 0.3010299956640665lf;
const double log10_2_tail = -8.532344317057107e-14lf;
const double quarter_pi_head = 0.7853981633970761lf;
const double quarter_pi_tail = 3.7217737402433116e-13lf;

// The logarithms of 6/8, 7/8, ..., 12/8.
const double log_eighths_heads[] = {-0.2876820724513891lf, -0.13353139262471814lf, 0.0lf,
                                    0.11778303565643lf,    0.22314355131402408lf,  0.3184537311180975lf,
                                    0.4054651081078191lf};
const double log_eighths_tails[] = {
    -3.918237769963822e-13lf, 1.9551393909415374e-13lf, 0.0lf,
    -4.654729747598445e-14lf, 1.856757095979601e-13lf,  4.3712191957429144e-13lf,
    3.452764795203977e-13lf};

// The bits of 2 / pi, from the point on.
const uint two_over_pi_words[] = {
    0xA2F9836Eu, 0x4E441529u, 0xFC2757D1u, 0xF534DDC0u, 0xDB629599u, 0x3C439041u, 0xFE5163ABu, 0xDEBBC561u,
    0xB7246E3Au, 0x424DD2E0u, 0x06492EEAu, 0x09D1921Cu, 0xFE1DEB1Cu, 0xB129A73Eu, 0xE88235F5u, 0x2EBB4484u,
    0xE99C7026u, 0xB45F7E41u, 0x3991D639u, 0x835339F4u, 0x9C845F8Bu, 0xBDF9283Bu, 0x1FF897FFu, 0xDE05980Fu,
    0xEF2F118Bu, 0x5A0A6D1Fu, 0x6D367ECFu, 0x27CB09B7u, 0x4F463F66u, 0x9E5FEA2Du, 0x7527BAC7u, 0xEBE5F17Bu,
    0x3D0739F7u, 0x8A5292EAu, 0x6BFB5FB1u, 0x1F8D5D08u, 0x56033046u};

// (e^x - 1 - x) / x^2, to within 2^-59 on [-0.347, 0.347].
const double exp_terms[] = {2.091477283224809e-09lf,
                            2.510533724466521e-08lf,
                            2.755727343657049e-07lf,
                            2.755725511097889e-06lf,
                            2.480158732571076e-05lf,
                            0.00019841269875048905lf,
                            0.0013888888888883703lf,
                            0.00833333333332607lf,
                            0.04166666666666667lf,
                            0.1666666666666667lf,
                            0.5lf};

static double exp_polynomial(double x) {
    double sum = exp_terms[0];
    for (int k = 1; k < 11; ++k) sum = sum * x + exp_terms[k];
    return sum;
}

// (2 atanh r - 2 r) / r^3, to within 2^-55 on [0, 0.0401].
const double log_terms[] = {0.13609030262858499lf, 0.13209708242059462lf, 0.15388867805613718lf,
                            0.18181737626302938lf, 0.2222222304835159lf,  0.28571428567275936lf,
                            0.4000000000000794lf,  0.6666666666666666lf};

static double log_polynomial(double x) {
    double sum = log_terms[0];
    for (int k = 1; k < 8; ++k) sum = sum * x + log_terms[k];
    return sum;
}

// (2 atanh(r / 2) - r) / r^3, to within 2^-61 on [0, 0.0064].
const double pow_terms[] = {8.907956823247844e-05lf, 0.00043402609007486234lf, 0.002232142861001706lf,
                            0.012499999999996913lf, 0.08333333333333333lf};

static double pow_polynomial(double x) {
    double sum = pow_terms[0];
    for (int k = 1; k < 5; ++k) sum = sum * x + pow_terms[k];
    return sum;
}

// (sin r - r) / r^3, to within 2^-55 on [0, 0.617].
const double sin_terms[] = {1.5918095236696272e-10lf, -2.5051131372218632e-08lf, 2.7557316100283695e-06lf,
                            -0.000198412698367542lf,  0.008333333333330946lf,    -0.16666666666666666lf};

static double sin_polynomial(double x) {
    double sum = sin_terms[0];
    for (int k = 1; k < 6; ++k) sum = sum * x + sin_terms[k];
    return sum;
}

// (cos r - 1) / r^2, to within 2^-62 on [0, 0.617].
const double cos_terms[] = {-1.1367973821512816e-11lf,
                            2.0875886316733245e-09lf,
                            -2.755731556368349e-07lf,
                            2.4801587293685802e-05lf,
                            -0.0013888888888880764lf,
                            0.04166666666666664lf,
                            -0.5lf};

static double cos_polynomial(double x) {
    double sum = cos_terms[0];
    for (int k = 1; k < 7; ++k) sum = sum * x + cos_terms[k];
    return sum;
}

// (asin r - r) / r^3, to within 2^-55 on [0, 0.25].
const double asin_terms[] = {0.028757851367421566lf, -0.014851887071247204lf, 0.01740087944269402lf,
                             0.005457506718640358lf, 0.01032281435018578lf,   0.011479177415184906lf,
                             0.013971212973552933lf, 0.017352392720869973lf,  0.02237217294214989lf,
                             0.030381944138531247lf, 0.04464285714635543lf,   0.07499999999998433lf,
                             0.16666666666666669lf};

static double asin_polynomial(double x) {
    double sum = asin_terms[0];
    for (int k = 1; k < 13; ++k) sum = sum * x + asin_terms[k];
    return sum;
}

// (atan r - r) / r^3, to within 2^-57 on [0, 0.25].
const double atan_terms[] = {-0.009215792047089858lf, 0.025006503566489507lf, -0.03806653672057366lf,
                             0.04628024868570153lf,   -0.05240099507994713lf, 0.05879578429582425lf,
                             -0.06666435677235948lf,  0.07692294712540285lf,  -0.09090908620322523lf,
                             0.11111111100917376lf,   -0.14285714285599188lf, 0.19999999999999488lf,
                             -0.3333333333333333lf};

static double atan_polynomial(double x) {
    double sum = atan_terms[0];
    for (int k = 1; k < 13; ++k) sum = sum * x + atan_terms[k];
    return sum;
}

// erf(r) / r, to within 2^-57 on [0, 0.25].
const double erf_terms[] = {1.4725865480556744e-06lf, -1.4845849259707869e-05lf, 0.00012053335124353741lf,
                            -0.0008548297753674966lf, 0.00522397737302147lf,     -0.026866170632887928lf,
                            0.11283791670925353lf,    -0.37612638903183476lf,    1.1283791670955126lf};

static double erf_polynomial(double x) {
    double sum = erf_terms[0];
    for (int k = 1; k < 9; ++k) sum = sum * x + erf_terms[k];
    return sum;
}

// (a + 4) e^(a^2) erfc a, where x = 1 / (a + 4) - 1/8, to within 2^-57 on [-0.094, 0.098].
const double erfc_terms[] = {-13977350136.209026lf, -187173017.23422754lf, 2151672578.5932813lf,
                             171257546.72457594lf,  -237157086.86246115lf, -50120580.51753432lf,
                             20638753.428743888lf,  10368938.686896244lf,  -249772.84892676788lf,
                             -1518810.6825550017lf, -488609.1965755621lf,  37709.66063131916lf,
                             102543.27810860875lf,  55302.01010327128lf,   20022.955844221407lf,
                             5701.990391477182lf,   1355.168103948414lf,   276.91716163237703lf,
                             49.48535694497516lf,   7.812389832647056lf,   1.095995661000491lf};

static double erfc_polynomial(double x) {
    double sum = erfc_terms[0];
    for (int k = 1; k < 21; ++k) sum = sum * x + erfc_terms[k];
    return sum;
}

// (gamma(2 + x) - 1) / x, to within 2^-57 on [-0.5, 0.5].
const double gamma_terms[] = {
    -1.2922677220574865e-06lf, 2.584210735300929e-06lf,  -3.6328579080563787e-06lf, 7.2632956346064904e-06lf,
    -1.5285314654361767e-05lf, 3.0554308764876926e-05lf, -6.078457313978775e-05lf,  0.00012165717113737426lf,
    -0.00024094226106895087lf, 0.0004903901012192666lf,  -0.0009195737909004152lf,  0.0021039332448517375lf,
    -0.0028526458226594102lf,  0.01115404572113896lf,    -0.00026698206872359645lf, 0.07424901075347107lf,
    0.08157691924708618lf,     0.41184033042643986lf,    0.42278433509846713lf};

static double gamma_polynomial(double x) {
    double sum = gamma_terms[0];
    for (int k = 1; k < 19; ++k) sum = sum * x + gamma_terms[k];
    return sum;
}

// lgamma(2 + x) / x, to within 2^-57 on [-0.5, 0.5].
const double lgamma_terms[] = {2.7475390051909663e-07lf,  -5.811277768921246e-07lf,  9.242852225162277e-07lf,
                               -1.9743106888421067e-06lf, 4.3828545383846665e-06lf,  -9.45628851510172e-06lf,
                               2.050601970174762e-05lf,   -4.4923727564247656e-05lf, 9.945761692157133e-05lf,
                               -0.00022315497746292723lf, 0.0005096695196526673lf,   -0.0011927539009983087lf,
                               0.002890510330865901lf,    -0.007385551028935545lf,   0.02058080842778338lf,
                               -0.06735230105319563lf,    0.3224670334241132lf,      0.42278433509846713lf};

static double lgamma_polynomial(double x) {
    double sum = lgamma_terms[0];
    for (int k = 1; k < 18; ++k) sum = sum * x + lgamma_terms[k];
    return sum;
}

// What Stirling's formula lacks of lgamma(1 / r), over r, to within 2^-53 on [0, 0.007].
const double stirling_terms[] = {0.0008094174309320287lf, -0.0005950423935816748lf, 0.0007936503069920928lf,
                                 -0.0027777777773529736lf, 0.08333333333333327lf};

static double stirling_polynomial(double x) {
    double sum = stirling_terms[0];
    for (int k = 1; k < 5; ++k) sum = sum * x + stirling_terms[k];
    return sum;
}

// sin(pi r) / (pi r), to within 2^-62 on [0, 0.25].
const double sinc_terms[] = {2.4502943624559793e-07lf, -6.972099660851199e-06lf, 0.0001484278414189103lf,
                             -0.0023460808954639607lf, 0.02614784780555096lf,    -0.19075182412149616lf,
                             0.8117424252833393lf,     -1.6449340668482264lf,    1.0lf};

static double sinc_polynomial(double x) {
    double sum = sinc_terms[0];
    for (int k = 1; k < 9; ++k) sum = sum * x + sinc_terms[k];
    return sum;
}
