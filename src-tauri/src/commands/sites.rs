use foxhand_platform::Settings;
use foxhand_policy::sites::{Access, SiteRule, parse_site_for_rule};
use foxhand_protocol::Result;
use tauri::AppHandle;

use super::{change, with_home};

#[tauri::command]
pub async fn sites(app: AppHandle) -> Result<Settings> {
    with_home(&app, Settings::load).await
}

/// `site` is as typed: a domain, a host name or a URL.
#[tauri::command]
pub async fn add_site(app: AppHandle, site: String, access: Access) -> Result<()> {
    let site = parse_site_for_rule(&site)?;
    edit(&app, move |settings| settings.set_access(&site, access)).await
}

#[tauri::command]
pub async fn set_site(app: AppHandle, site: String, rule: SiteRule) -> Result<()> {
    edit(&app, move |settings| _ = settings.sites.insert(site, rule)).await
}

#[tauri::command]
pub async fn forget_site(app: AppHandle, site: String) -> Result<()> {
    edit(&app, move |settings| {
        settings.sites.remove(&site);
        settings.change_without_asking.retain(|known| *known != site);
    })
    .await
}

#[tauri::command]
pub async fn ask_before_changes(app: AppHandle, site: String, on: bool) -> Result<()> {
    edit(&app, move |settings| {
        settings.change_without_asking.retain(|known| *known != site);
        settings.change_without_asking.extend((!on).then_some(site));
    })
    .await
}

#[tauri::command]
pub async fn allow_all_sites(app: AppHandle, on: bool) -> Result<()> {
    edit(&app, move |settings| settings.allow_all_sites = on).await
}

async fn edit(app: &AppHandle, edit: impl FnOnce(&mut Settings) + Send + 'static) -> Result<()> {
    change(app, |home| Settings::update(home, edit).map(drop)).await
}
