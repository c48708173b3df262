import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace";
